"""Sets of small numbers kept as the bits of one integer."""

from mcsim.core import jit


@jit.helper
def count_bits(bits: int) -> int:
    """How many bits are set in `bits`, which is not negative."""
    count = 0
    while bits:  # The compiler knows this loop, and makes one instruction of it.
        bits &= bits - 1
        count += 1
    return count


@jit.helper
def nth_bit(bits: int, n: int) -> int:
    """The place of a set bit: the lowest for n = 0, the next for n = 1, and so on."""
    for _ in range(n):
        bits &= bits - 1
    return count_bits((bits & -bits) - 1)


def _members(bits: int) -> list[int]:
    """The places of the set bits, lowest first."""
    places = []
    while bits:
        places.append((bits & -bits).bit_length() - 1)
        bits &= bits - 1
    return places


members = jit.unlisted(_members, count_bits, nth_bit)
