// Each class's precision and recall, and the accuracy, with their 95% intervals drawn from 0 to 1.
/** @import { Report, Row } from "../../model/report.js" */
import { estimate, rangesOf } from "../../model/overview.js";
import { summaryRow } from "../../model/report.js";
import { say } from "../../words.js";
import { frame, html, table } from "../dom.js";

/** @param {Row} row @param {"precision" | "recall"} metric */
function cell(row, metric, colspan = 1) {
  const { score, value, ends, interval } = estimate(row, metric);
  const style =
    ends && `--low: ${100 * ends[0]}%; --high: ${100 * ends[1]}%; --value: ${100 * value}%`;
  const range = style && [html("span", { class: "interval", style }), html("small", {}, interval)];
  return html("td", { colspan }, score, " ", range);
}

/** @param {Report} report */
export function intervals(report) {
  if (!rangesOf(report.classes[0])) return undefined;
  const rows = report.classes.map((row) => [
    row.name,
    [cell(row, "precision"), cell(row, "recall")],
  ]);
  const accuracy = summaryRow(report, "accuracy");
  if (accuracy) rows.push([say("common.accuracy"), [cell(accuracy, "recall", 2)]]);
  const columns = [say("common.precision"), say("common.recall")];
  return frame(
    "intervals",
    say("reader.intervals"),
    table("estimates", say("reader.intervals"), columns, rows),
    html("p", { class: "hint" }, say("reader.intervals_hint")),
  );
}
