"""Ask the room: questions, their marking and tallies, and the rooms that hold the answers."""
