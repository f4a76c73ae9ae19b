"""The optimum without a record of the way there: low rank, interior point and the rest."""
