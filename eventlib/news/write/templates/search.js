// Searching for words and quoted phrases, and marking what is found.
const MOST_MARKS = 3000;
const APOSTROPHES = /['‘’ʼ`´′]/g;

// One pattern for each word or phrase. Some archives write a space before an apostrophe.
function patternsOf(query) {
  const terms = [...query.matchAll(/["“”„]([^"“”„]*)["“”„]?|[^\s"“”„]+/g)];
  return terms
    .map((term) => (term[1] ?? term[0]).trim())
    .filter(Boolean)
    .map((term) =>
      term
        .replace(/[.*+?^$|()[\]{}\\]/g, "\\$&")
        .replace(/\s+/g, "\\s+")
        .replace(APOSTROPHES, " ?" + APOSTROPHES.source),
    );
}

function textNodesOf(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (!node.parentElement.closest(".aside, .controls, .chart")) nodes.push(node);
  }
  return nodes;
}

// No phrase runs from one piece of text into the next, so all that is found can be marked.
const textOf = (elements) => elements.flatMap(textNodesOf).map((node) => node.data).join("\0");

function removeMarks() {
  const parents = new Set();
  for (const mark of page.querySelectorAll("mark.found")) {
    parents.add(mark.parentNode);
    mark.replaceWith(mark.textContent);
  }
  for (const parent of parents) parent.normalize();
}

function addMarks(elements, patterns) {
  const marks = [];
  if (!patterns.length) return marks;
  const longestFirst = [...patterns].sort((a, b) => b.length - a.length);
  const anyOfThem = new RegExp(longestFirst.join("|"), "gi");
  for (const element of elements) {
    if (marks.length >= MOST_MARKS) break;
    for (const node of textNodesOf(element)) {
      for (const match of [...node.data.matchAll(anyOfThem)].reverse()) {
        const found = node.splitText(match.index);
        found.splitText(match[0].length);
        const mark = Object.assign(document.createElement("mark"), { className: "found" });
        found.replaceWith(mark);
        mark.append(found);
        marks.push(mark);
      }
    }
  }
  return marks;
}
