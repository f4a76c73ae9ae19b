"""The part that runs in the browser, and the types of what it is sent."""
