// Starts the page, and connects the ways in which a level arrives.
import { byId, element } from "./dom.ts";
import { EXAMPLES } from "./loading/examples.ts";
import {
  type Project,
  projectOfDrop,
  projectOfFiles,
  projectOfHandles,
} from "./loading/project.ts";
import { setUpTabs } from "./panels/tabs.ts";
import { Session } from "./session.ts";

const FIRST_EXAMPLE = "canyon";

const cards = new Map(
  EXAMPLES.map((example) => {
    const { name, kind, thumbnail } = example;
    const card = element(
      "button",
      {
        onclick() {
          session.open(example, example.source);
        },
      },
      element("img", { src: thumbnail, alt: "" }),
      name.replace(/^./, (letter) => letter.toUpperCase()),
      element("small", {}, kind),
    );
    return [example, card];
  }),
);

function markExample(playing: Project): void {
  const strip = byId("examples");
  for (const [example, card] of cards) {
    card.ariaCurrent = String(example === playing);
    if (example !== playing) continue;
    // `scrollIntoView` would move the page too.
    strip.scrollLeft = card.offsetLeft + (card.offsetWidth - strip.offsetWidth) / 2;
  }
  const name = EXAMPLES.find((example) => example === playing)?.name;
  history.replaceState(null, "", name ? `#${name}` : location.pathname + location.search);
}

function listenForChoices(): void {
  for (const id of ["file-input", "folder-input"]) {
    const input = byId(id) as HTMLInputElement;
    input.onchange = () => {
      if (input.files?.length) void session.offer(projectOfFiles(input.files));
      input.value = "";
    };
  }
  byId("open-files").onclick = () => {
    byId("file-input").click();
  };
  if (window.showDirectoryPicker) byId("open-folder").textContent = "Watch a folder";
  byId("open-folder").onclick = async () => {
    if (!window.showDirectoryPicker) byId("folder-input").click();
    // The picker rejects when it is closed with no choice.
    const folder = await window.showDirectoryPicker?.().catch(() => undefined);
    if (folder) await session.offer(projectOfHandles([folder]));
  };
}

function listenForDrops(): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    byId("drop").hidden = false;
  });
  addEventListener("dragleave", () => (byId("drop").hidden = true));
  addEventListener("drop", (event) => {
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    byId("drop").hidden = true;
    void session.offer(projectOfDrop(event.dataTransfer));
  });
}

function openLinkedExample(): void {
  const named = (wanted: string) => EXAMPLES.find(({ name }) => name === wanted);
  const example = named(location.hash.slice(1)) ?? named(FIRST_EXAMPLE);
  if (example) session.open(example, example.source);
}

const session = new Session(markExample);
byId("examples").append(...cards.values());
byId("copy").onclick = () => {
  getSelection()?.selectAllChildren(byId("command"));
  if (isSecureContext) void navigator.clipboard.writeText(byId("command").textContent);
};
setUpTabs();
listenForChoices();
listenForDrops();
addEventListener("hashchange", openLinkedExample);
openLinkedExample();
