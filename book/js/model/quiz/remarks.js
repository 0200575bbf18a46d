// What an instructor might not expect of the quiz that their choices gave.
import { say, withCommas } from "../../words.js";
import { looksRandom } from "./codes.js";

/** @import { Choices } from "./choices.js" */
/** @import { Quiz } from "./quiz.js" */

/** @param {string} topic */
export const topicName = (topic) => say(`practice.topic.${topic}`);

/** @param {string[]} topics */
export const topicList = (topics) =>
  withCommas(topics.map((topic) => say("quiz.quoted", { name: topicName(topic) })));

/** @param {Choices} choices @param {Quiz} quiz */
export function remarksOn({ topics, seed }, { versions }) {
  const leftOut = topics.filter((topic) => !versions[0].some((item) => item.topic === topic));
  const items = versions.flat();
  const repeating = topics.filter((topic) => {
    const asked = items.filter((item) => item.topic === topic);
    return new Set(asked.map(({ question }) => question.drawn)).size < asked.length;
  });
  return [
    !looksRandom(seed) && say("quiz.remark.ownSeed"),
    leftOut.length > 0 &&
      say("quiz.remark.leftOut", { topics: topicList(leftOut), enough: topics.length }),
    repeating.length > 0 && say("quiz.remark.repeating", { topics: topicList(repeating) }),
  ].filter((remark) => remark !== false);
}
