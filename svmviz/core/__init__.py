"""Points and where they come from: generators, files, settings and scenes."""
