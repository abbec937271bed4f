// Two files side by side, with the passages that they share marked.

const MATCH_COLOURS = 4;

// Returns the lines of code of each passage, on this side (0 or 1). A passage may begin or end in
// the stub, whose lines say nothing. A lone line that the stub also has is taken for the student's.
function linesOfPassages(lines, passages, side, stubLines) {
  const inStub = line => !line || stubLines.has(line.textContent);
  const own = new Set(lines.filter((line, at) => line.isCode && !(inStub(line) && inStub(lines[at - 1]))));
  return passages.map(passage => lines.slice(passage[side][0], passage[side][1] + 1).filter(line => own.has(line)));
}

function colour(lines, number) {
  for (const line of lines) {
    line.dataset.match = number;
    line.className = `match colour${number % MATCH_COLOURS}`;
  }
}

async function showLead(root) {
  const [left, right] = root.querySelector(".sides").children;
  const chooser = root.querySelector("select"), position = root.querySelector("output");
  const leftLines = await fillCode(left);
  const stubLines = new Set((await unpack(document.querySelector("[data-stub-lines]").dataset.stubLines)).split("\n"));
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
    for (const line of leftLines) {
      line.className = "";
      delete line.dataset.match;
    }
    const passages = JSON.parse(template.dataset.passages);
    const sides = [leftLines, rightLines].map((lines, side) => linesOfPassages(lines, passages, side, stubLines));
    marked = sides.map(side => side.filter((_, number) => sides.some(each => each[number].length)));
    for (const side of marked) side.forEach(colour);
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
