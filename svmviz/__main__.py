"""The `svmviz` command. `site` and `export` write files, and all else starts the app."""

import sys
from pathlib import Path


def main() -> None:
    arguments = sys.argv[1:]
    if arguments[:1] in (["site"], ["export"]):
        from svmviz.hosts.offline import commands

        commands.run(arguments)
        return
    from streamlit.web import cli

    package = Path(__file__).parent
    in_wheel = package / "_app" / "serve.py"
    app = in_wheel if in_wheel.exists() else package.parent / "serve.py"
    cli.main(["run", str(app), *arguments], prog_name="streamlit")


if __name__ == "__main__":
    main()
