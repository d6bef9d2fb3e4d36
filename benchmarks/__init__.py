"""Speed and memory, side by side with the last release and LÖVE. Run `python -m benchmarks`.

`cases` says what is compared, and `sides` runs each side in a process of its own. The modules that
do the timed work run under the release too, so they use only what it has.
"""
