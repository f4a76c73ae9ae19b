"""What a visitor takes away: tables, scripts, sheets and a picture."""
