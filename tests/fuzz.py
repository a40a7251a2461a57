"""Feed a reader damaged copies of valid files. Anything but a result or an InputError is a fault.

    python tests/fuzz.py TARGET --seconds 600

A target is a module in fuzz_targets/ with `seeds(folder)`, which writes valid files and returns
their paths, and `read(path)`. It may add `mutate(data, rng)` to reach inside a container format.
"""

import argparse
import gzip
import importlib
import logging
import random
import tempfile
import time
import traceback
from pathlib import Path

from enhound.base.errors import InputError

TOKENS = [
    *(b"", b"\t", b"\n", b"\r", b" ", b",", b";", b'"', b"#", b">", b".", b"-", b"+", b"\0"),
    *(b"0", b"-1", b"1e9", b"0.5", b"nan", b"inf", b"NA", b"2147483648", b"9" * 25),
    *(b"\xff\xff\xff\xff", b"\xff\xff\xff\x7f", b"\0\0\0\0", b"\xef\xbb\xbf", "é".encode()),
]


def damage(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 4, 8])):
        at = rng.randrange(min(len(data), rng.choice([64, 512, len(data)])) + 1)
        token = rng.choice([*TOKENS, rng.randbytes(1), rng.randbytes(4)])
        match rng.randrange(8):
            case 0:
                del data[at:]
            case 1:
                del data[at : at + rng.randrange(1, 40)]
            case 2:
                start = rng.randrange(len(data) + 1)
                data[at:at] = data[start : start + rng.randrange(1, 80)]
            case 3 | 4:
                data[at : at + rng.randrange(6)] = token
            case _:
                data[at : at + len(token)] = token
    return bytes(data)


def mutate(data, rng):
    if data.startswith(b"\x1f\x8b") and rng.random() < 0.8:
        return gzip.compress(damage(gzip.decompress(data), rng), 1)
    return damage(data, rng)


def faults(name, folder, seed):
    """For each damaged file in turn, None or the file's bytes and the error that escaped."""
    target = importlib.import_module(f"fuzz_targets.{name}")
    valid = [path.read_bytes() for path in target.seeds(folder)]
    rng = random.Random(seed)
    case = folder / "case"
    while True:
        data = getattr(target, "mutate", mutate)(rng.choice(valid), rng)
        case.write_bytes(data)
        try:
            target.read(case)
        except InputError:
            pass
        except Exception as error:
            yield data, error
            continue
        yield None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target")
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time")
    parser.add_argument("--seed", type=int, default=time.time_ns())
    options = parser.parse_args()
    logging.disable()
    folder = Path(tempfile.mkdtemp(prefix=f"fuzz-{options.target}-"))
    print(f"Seed {options.seed}; after a crash, the input is {folder / 'case'}", flush=True)
    places = set()
    for count, fault in enumerate(faults(options.target, folder, options.seed), 1):
        if fault and (place := traceback.extract_tb(fault[1].__traceback__)[-1][:2]) not in places:
            places.add(place)
            (folder / f"fault{len(places)}").write_bytes(fault[0])
            print(folder / f"fault{len(places)}", *traceback.format_exception(fault[1]), flush=True)
        if time.process_time() > options.seconds:
            print(f"{count} cases in {time.process_time():.0f} s of CPU, {len(places)} faults")
            raise SystemExit(bool(places))


if __name__ == "__main__":
    main()
