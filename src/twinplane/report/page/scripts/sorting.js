// Sort the leaderboard by a column: the best first, and the other way at a second click.
for (const table of document.querySelectorAll("table.sortable")) {
  const heads = [...table.tHead.rows[0].cells];
  const ranked = [...table.tBodies[0].rows];

  const sortBy = (column, direction) => {
    const isNumeric = ranked.some((row) => "value" in row.cells[column].dataset);
    const sign = direction === "ascending" ? 1 : -1;
    const compare = (first, second) => {
      if (!isNumeric) {
        return sign * first.textContent.localeCompare(second.textContent, "en", { numeric: true });
      }
      const [a, b] = [Number(first.dataset.value), Number(second.dataset.value)];
      // A row without a value goes last in either direction.
      return isNaN(a) || isNaN(b) ? isNaN(a) - isNaN(b) : sign * (a - b);
    };
    table.tBodies[0].append(...[...ranked].sort((a, b) => compare(a.cells[column], b.cells[column])));
  };

  heads.forEach((head, column) => {
    head.addEventListener("click", () => {
      const turned = { ascending: "descending", descending: "ascending" };
      const direction = turned[head.getAttribute("aria-sort")] ?? head.dataset.first;
      heads.forEach((each) => each.removeAttribute("aria-sort"));
      head.setAttribute("aria-sort", direction);
      sortBy(column, direction);
    });
  });
}
