"""The `assetgen` command."""

import gc


def main() -> None:
    # What is imported lives until exit. Looking for garbage in it would take a tenth of a build.
    gc.disable()
    from assetgen.cli import program

    gc.freeze()
    gc.enable()
    program.run()


if __name__ == "__main__":
    main()
