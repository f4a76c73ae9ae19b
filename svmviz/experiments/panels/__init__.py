"""The panels under the stage. Each costs nothing until it is opened."""
