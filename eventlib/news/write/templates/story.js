// Searching the stories, and printing the one that is open.
let openedBySearch = [];

// Open an event whose row does not show what was found, and an article if nothing else does.
function showWhatIsFound(marks) {
  const wasClosed = [...page.querySelectorAll("section details:not([open])")];
  const inView = new Set();
  const ofEvents = marks.filter((mark) => !mark.closest(".articles, nav"));
  for (const mark of ofEvents) {
    const row = mark.closest(".event") ?? mark;
    if (!inView.has(row)) uncover(mark);
    inView.add(row).add(mark.closest("section"));
  }
  for (const mark of marks.filter((mark) => mark.closest(".articles"))) {
    if (!inView.has(mark.closest("section"))) uncover(mark);
  }
  openedBySearch = wasClosed.filter((details) => details.open);
}

startControls(() => {
  for (const details of openedBySearch) details.open = false;
  const query = form.elements.search.value.trim();
  const { shown, marks } = narrow(patternsOf(query));
  showWhatIsFound(marks);
  const found = `${number(shown.length)} of ${counted(items.length, "story", "stories")}`;
  showing.textContent = query && `Showing ${found}, for the search: ${query}`;
});

// The one that the reader went to, or has scrolled on to. At the list there is none.
function openStory() {
  const isInView = (element) => {
    const { top, bottom, height } = element.getBoundingClientRect();
    return height > 0 && bottom > innerHeight / 5 && top < innerHeight;
  };
  const chosen = targetOf(location.hash)?.closest("section");
  if (chosen && isInView(chosen)) return chosen;
  const list = page.querySelector("nav");
  return list && isInView(list) ? chosen : items.map((item) => item.section).find(isInView);
}

function printOnly(story) {
  for (const { section } of items) section.classList.toggle("closed", !!story && section !== story);
}

let askedFor = null;
page.addEventListener("click", (click) => {
  if (!click.target.matches("button.print")) return;
  askedFor = click.target.closest("section");
  history.replaceState(null, "", "#" + askedFor.id);
  printOnly(askedFor);
  print();
});
addEventListener("hashchange", () => printOnly(targetOf(location.hash)?.closest("section")));
addEventListener("beforeprint", () => printOnly(askedFor ?? openStory()));
addEventListener("afterprint", () => (askedFor = null));
printOnly(targetOf(location.hash)?.closest("section"));
