"""Tells copies of a sentence from different sentences, without their text."""

from hashlib import blake2b, sha256

# Among 100,000 uses of a pair, two then collide with a chance of 1 in 50,000.
_BYTES = 6


def fingerprint(sentence: str) -> str:
    """Capitals and spaces make no difference."""
    return blake2b(sentence.lower().replace(" ", "").encode(), digest_size=_BYTES).hexdigest()


def sentence_digest(sentence: str) -> str:
    """Of its exact characters, in which a judgement has its place."""
    return sha256(sentence.encode()).hexdigest()[:20]


def disguised(fingerprints: str, secret: bytes, pair: str) -> str:
    """Copies still match, but a guess at a sentence can no longer be tested against them."""
    hashes = (
        blake2b(f"{pair} {known}".encode(), digest_size=_BYTES, key=secret).hexdigest()
        for known in fingerprints.split()
    )
    return " ".join(sorted(hashes))
