// Scores search: how many queries are answered in the first three results?
// Usage: node tests/benchmarks/search.js SITE_FOLDER QUERIES.json...
// Queries in a folder that is named for an edition, such as queries/ja/, are put to that edition.
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { indexBook } from "../../book/js/model/search/book.js";
import { search } from "../../book/js/model/search/ranking.js";

const SHOWN = 3;
const [site, ...files] = process.argv.slice(2);

/** Each section, with an address that is the same in every edition. */
function sectionsIn(folder) {
  const [, packed] = readFileSync(`${folder}/_static/passages.js`, "utf8").split('"');
  return JSON.parse(gunzipSync(Buffer.from(packed, "base64")).toString()).map((section) => {
    // A heading's own id is its number among the passages, which a translation can change.
    const [above] = readFileSync(`${folder}/${section.page}`, "utf8").split(` id="${section.id}"`);
    const around = [...above.matchAll(/<section[^>]* id="([^"]+)"/g)].at(-1)?.[1];
    return {
      ...section,
      address: `${section.page}#${section.kind === "text" ? around : section.id}`,
    };
  });
}

const english = sectionsIn(site);

/** The build curls quotation marks and drops backticks, so only letters and digits are compared. */
const plain = (heading) => heading.replace(/[^\p{L}\d]/gu, "");

/** A place is an English heading. */
const addressesOf = (place) =>
  english
    .filter(
      (one) => one.page === `${place.page}.html` && plain(one.heading) === plain(place.section),
    )
    .map(({ address }) => address);

/** Prints a query's first results, and returns the rank of its answer, or 0 if none is shown. */
function rankOf(book, { query, where }) {
  const shown = search(book, query).results.slice(0, SHOWN);
  const answers = shown.map(({ section }) => where.flatMap(addressesOf).includes(section.address));
  console.log(`\n${answers.includes(true) ? "ok  " : "MISS"} ${query}`);
  shown.forEach(({ section }, i) => {
    console.log(`   ${answers[i] ? "*" : " "} ${section.page} › ${section.heading.text}`);
  });
  for (const place of where.filter((one) => addressesOf(one).length === 0)) {
    console.log(`   ! The book has no section ${place.page} › ${place.section}`);
    process.exitCode = 1;
  }
  return answers.indexOf(true) + 1;
}

for (const file of files) {
  const edition = join(site, basename(dirname(file)));
  const book = indexBook(existsSync(`${edition}/search.html`) ? sectionsIn(edition) : english);
  const ranks = JSON.parse(readFileSync(file, "utf8")).map((entry) => rankOf(book, entry));
  const [answered, first] = [ranks.filter(Boolean), ranks.filter((rank) => rank === 1)];
  console.log(
    `\n${file}: ${answered.length} of ${ranks.length} in the first ${SHOWN}, ${first.length} first`,
  );
}
