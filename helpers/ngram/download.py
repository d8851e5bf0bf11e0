"""Fetching the course's word counts, which cannot be bundled."""

from pathlib import Path

from helpers.errors import InputError

WSJ_URL = (
    "https://raw.githubusercontent.com/sakthiram/cse250a/"
    "1d0bc47a90c73e125378d43084d1dae6ff64acd9/HW2/"
)
WSJ_SHA256 = {
    "vocab.txt": "22c1ee769cf6cadf7183c5c17ff2c9a5faf1e5a362ae2b5487bda4f8cceeb0a3",
    "unigram.txt": "d606a679a39e09ce7bae5d9f54a4bdcd0947af9fd1b8b83e883661589bc28d4a",
    "bigram.txt": "e42ebc35af9477cb5b3e6cba1c46d802edf2facd2f5d807b54b508bdba1c6ad6",
}


def course_counts() -> Path:
    """The folder of the course's counts, fetched on first use and checked by hash."""
    import pooch  # slow to import, and rarely needed

    pooch.get_logger().setLevel("ERROR")
    cache = pooch.create(
        pooch.os_cache("ml-report"), WSJ_URL, registry=WSJ_SHA256, env="ML_REPORT_CACHE"
    )
    for name in WSJ_SHA256:
        try:
            cache.fetch(name)
        except (OSError, ValueError) as error:
            cause = "a wrong checksum" if "hash" in str(error) else type(error).__name__
            raise InputError(
                f"corpus: could not download {name} ({cause}). Save {', '.join(WSJ_SHA256)} "
                f"from {WSJ_URL} in one folder, and set corpus to that folder"
            ) from None
    return Path(cache.abspath)
