"""One file a page. Any module here that names a `PAGE` is part of the app."""
