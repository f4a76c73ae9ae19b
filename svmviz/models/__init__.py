"""What the pages fit: models, their measures, checks against scikit-learn, and exports."""
