"""Tells copies of a sentence from different sentences, without their text."""

from hashlib import blake2b, sha256

# Among 100,000 uses of a pair, two then collide with a chance of 1 in 50,000.
_BYTES = 6


def fingerprint(sentence: str) -> int:
    """Capitals and spaces make no difference."""
    return _hashed(sentence.lower().replace(" ", ""))


def keyed_fingerprint(known: int, secret: bytes, set_key: int) -> int:
    """For an export. Copies still match, but no one can test a guess at a sentence against it."""
    return _hashed(f"{set_key} {known}", secret)


def sentence_digest(sentence: str) -> str:
    """A hash of its exact characters, since a correction's offset depends on them all."""
    return sha256(sentence.encode()).hexdigest()[:20]


def _hashed(text: str, secret: bytes = b"") -> int:
    digest = blake2b(text.encode(), digest_size=_BYTES, key=secret).digest()
    return int.from_bytes(digest, signed=True)
