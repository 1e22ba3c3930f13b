"""Search for Chinese, which has no spaces between its words."""

import re

from sphinx.search.en import SearchEnglish

_RUN = "[\u4e00-\u9fff]+"


class SearchByPairs(SearchEnglish):
    """A page is found if it holds every pair of neighbouring characters in the query."""

    lang = "zh"
    js_splitter_code = f"""
    function splitQuery(query) {{
      const pairs = (run) => [...run.slice(1)].map((_, at) => run.slice(at, at + 2));
      const runs = query.match(/{_RUN}/g) ?? [];
      return [...(query.match(/\\w+/g) ?? []), ...runs.flatMap((run) => run[1] ? pairs(run) : run)];
    }}"""

    def split(self, input: str) -> list[str]:
        """The English words, and each Chinese character alone and with the next."""
        runs = re.findall(_RUN, input)
        pieces = [run[at : at + size] for run in runs for at in range(len(run)) for size in (1, 2)]
        return re.findall(r"\w+", input, re.ASCII) + pieces
