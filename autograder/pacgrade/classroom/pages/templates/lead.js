// Two files side by side, with the passages that they share marked.

const MATCH_COLOURS = 4;

// Returns the lines of code of each passage, on this side (0 or 1).
function markPassages(lines, passages, side) {
  for (const line of lines) {
    line.className = "";
    delete line.dataset.match;
  }
  return passages.map((passage, number) => {
    const [first, last] = passage[side];
    const marked = lines.slice(first, last + 1).filter(line => line.isCode);
    for (const line of marked) {
      line.dataset.match = number;
      line.className = `match colour${number % MATCH_COLOURS}`;
    }
    return marked;
  });
}

async function showLead(root) {
  const [left, right] = root.querySelector(".sides").children;
  const chooser = root.querySelector("select"), position = root.querySelector("output");
  const leftLines = await fillCode(left);
  let marked = [[], []], current = 0;

  function scrollTo(line, offset) {
    if (line) line.closest(".pane").scrollTop = line.offsetTop - offset;
  }

  // `clicked` stays where it is, and the other side moves.
  function goTo(number, clicked) {
    const count = marked[0].length;
    position.value = count ? `Match ${(current = (number + count) % count) + 1} of ${count}` : "";
    for (const line of root.querySelectorAll(".current")) line.classList.remove("current");
    const both = marked.map(side => side[current] ?? []);
    for (const line of both.flat()) line.classList.add("current");
    const step = clicked ? both.find(lines => lines.includes(clicked)).indexOf(clicked) : 0;
    const offset = clicked ? clicked.offsetTop - clicked.closest(".pane").scrollTop : 80;
    for (const lines of both) scrollTo(lines[step] ?? lines.at(-1), offset);
  }

  async function compare() {
    const chosen = chooser.selectedIndex, template = root.querySelectorAll("template")[chosen];
    const pane = template.content.cloneNode(true), rightLines = await fillCode(pane);
    if (chosen !== chooser.selectedIndex) return;
    right.replaceChildren(pane);
    const passages = JSON.parse(template.dataset.passages);
    marked = [markPassages(leftLines, passages, 0), markPassages(rightLines, passages, 1)];
    goTo(0);
  }

  chooser.onchange = compare;
  root.onclick = ({target}) => {
    const line = target.closest("[data-match]");
    if (line) goTo(Number(line.dataset.match), line);
    if (target.dataset.step) goTo(current + Number(target.dataset.step));
  };
  await compare();
}
