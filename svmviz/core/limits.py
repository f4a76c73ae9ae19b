"""The stated limits. Input past one is refused before the work is done."""

MEGABYTE = 1_000_000

STAGE_POINTS = 10_000
STAGE_CLASSES = 6
LARGEST_COORDINATE = 1e15
NAME_CHARACTERS = 200

FILE_BYTES = 20 * MEGABYTE
FILE_UNPACKED_BYTES = 200 * MEGABYTE
FILE_ROWS = 200_000
FILE_COLUMNS = 2_000

TABLE_VALUES = 1_500_000  # texts, and numbers other than 0, in a table with all its columns
TABLE_CHARACTERS = 4_000_000  # of that table packed, which leaves it room in a tab's storage
TABLE_LEVELS = 50  # its classes, and the texts in one column

SHELF_BYTES = 2 * FILE_BYTES  # of a visitor's decks: the largest draft beside the largest file

SENTENCES = 5_000
SENTENCE_CHARACTERS = 5_000_000  # of all the sentences together

ROOMS, ROOM_STUDENTS, ROOM_ROUNDS = 50, 500, 100
ROOM_SECONDS = 4 * 3600  # with no step by its teacher
ROOM_BYTES = 10 * MEGABYTE  # of the copy that a teacher's browser brings back
QUESTION_POINTS = 500

LINK_CHARACTERS = 8_000
LINK_UNPACKED_BYTES = 1 * MEGABYTE
