"""Python's own meaning for each operation in a `@fast` game, or an error where there can be none.

Numba's whole numbers wrap round, it cuts 0.5 to 0 to fit a list, and its text is slow. So
`translate` lets nothing through to Numba but calls of the functions here and a few plain forms.
"""
