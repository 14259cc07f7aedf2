"""The `binolex` script."""

import gc
import io
import os
import signal
import sys


def main() -> None:
    # The work makes many small objects and few cycles, so the collector would only cost time.
    gc.set_threshold(1_000_000)
    # typer parses with pydantic, which would search every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # All matrix products are small, so more threads would only take time to start, and then spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # So that `kill` also takes back what is half done.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        status = _run()
    except KeyboardInterrupt:
        status = 130
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # nothing is left to interrupt
    gc.freeze()  # or Python would search all that was imported for cycles as it exits
    sys.exit(status)


def _run() -> int:
    # Worker processes import this module again, and have no use for the commands.
    from binolex.cli.app import run
    from binolex.cli.session import Session

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a redirected stream in a code page that lacks most letters.
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = sys.argv[1:]
    only_a_store = arguments[:1] == ["--db"] and len(arguments) == 2
    if (not arguments or only_a_store) and sys.stdin.isatty() and sys.stdout.isatty():
        arguments.append("shell")
    session, status = Session(), 0
    try:
        status = run(arguments, session)
        sys.stdout.flush()
    except OSError as error:
        # Python would complain again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not (isinstance(error, BrokenPipeError) or status):  # that is only `| head`
            print(f"Error: cannot write the output: {error.strerror}.", file=sys.stderr)
            status = 1
    finally:
        session.close()
    return status
