// Adds tags to items that Zotero already has. It removes nothing.
// In Zotero, select the library, choose Tools > Developer > Run JavaScript,
// paste this, tick "Run as async function" and press Run.
const wanted = [
  // items
];

const library = Zotero.getActiveZoteroPane().getSelectedLibraryID();
const fold = (text) => String(text || "").normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const bareDOI = (text) => (String(text || "").toLowerCase().match(/10\.\d{4,9}\/\S+/) || [""])[0];
const byDOI = new Map();
const byTitle = new Map();
const file = (index, key, item) => key && index.set(key, [...(index.get(key) || []), item]);
for (const item of await Zotero.Items.getAll(library, true)) {
  if (item.isRegularItem()) {
    file(byDOI, bareDOI(item.getField("DOI")), item);
    file(byTitle, fold(item.getField("title", false, true)), item);
  }
}

function find(entry) {
  for (const key of entry.keys) {
    const item = Zotero.Items.getByLibraryAndKey(library, key);
    if (item) return [item.parentItem || item];
  }
  const agrees = (item) => {
    const year = parseInt(item.getField("year"), 10);
    const doi = bareDOI(item.getField("DOI"));
    return (!year || !entry.year || year === entry.year) && (!doi || !entry.doi);
  };
  return byDOI.get(bareDOI(entry.doi)) || (byTitle.get(fold(entry.title)) || []).filter(agrees);
}

let tagged = 0;
const notes = [];
for (const entry of wanted) {
  const found = find(entry);
  if (found.length !== 1) {
    notes.push((found.length ? "Several items match: " : "Not found: ") + entry.title);
    continue;
  }
  for (const tag of entry.tags) found[0].addTag(tag);
  await found[0].saveTx();
  tagged++;
}
return [`Tagged ${tagged} of ${wanted.length} items.`, ...notes].join("\n");
