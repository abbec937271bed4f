"""What an instructor waits for: builds, and the site."""

from otter_floor import Floor
from timing import PACGRADE, ROOT, Rows, against, seconds

from samples import Samples

DEALT_VARIANTS = 4


def further_variant(samples: Samples, floor: Floor, count: int) -> Rows:
    one, more = (samples.build("--variants", total) for total in (1, 1 + count))
    return {
        "First build, one core": f"{samples.first_build_seconds:.1f} s",
        "Further variant, one core": against(floor.generate, (more - one) / count),
    }


def _publish(samples: Samples, site: str, *options: object) -> float:
    folder = samples.folder
    where = "--course", ROOT, "--out", folder / site, "--build", folder / f"{site}-build"
    return seconds(PACGRADE, "publish", samples.name, *where, *options)


def publish(samples: Samples) -> Rows:
    return {
        "`publish`": f"{_publish(samples, 'lite-site'):.1f} s",
        "`publish` again": f"{_publish(samples, 'lite-site'):.1f} s",
        "`publish --no-browser`": f"{_publish(samples, 'site', '--no-browser'):.1f} s",
    }


def publish_to_class(samples: Samples, size: int) -> Rows:
    roster = samples.folder / f"roster{size}.csv"
    rows = [f"Student {number},student{number}@example.edu\n" for number in range(size)]
    roster.write_text("".join(["name,email\n", *rows]))
    options = "--roster", roster, "--variants", DEALT_VARIANTS, "--seed", "bench", "--no-browser"
    taken = _publish(samples, f"site{size}", *options)
    return {f"`publish --roster`, {DEALT_VARIANTS} variants": f"{taken:.1f} s"}
