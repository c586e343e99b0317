"""How many rows span a kernel's features. Plans and reports ask too, so this needs no NumPy."""

# A fit costs about the rows times the square of the rank.
MOST_EXACT_ROWS = 500
HIGHEST_RANK = 1000
# The features of a long table must fit in memory: these take 400 MB.
MOST_ENTRIES = 50_000_000
LOWEST_RANK = 100


def kernel_rank(n_components: int | str | None, rows: int) -> int:
    """The kernel is exact where this is ``rows``, and Nyström's approximation where it is less."""
    if isinstance(n_components, str):
        affordable = min(HIGHEST_RANK, max(MOST_ENTRIES // max(rows, 1), LOWEST_RANK))
        n_components = min(round((MOST_EXACT_ROWS * rows) ** 0.5), affordable)
    return min(n_components or rows, rows)
