// The two forms of the page "Read your report". Nothing typed into them leaves the page.
(() => {
  const { html } = Dom;

  function explainReport([text]) {
    const report = ReportText.parse(text);
    const misfit = report.hasWeights ? undefined : Recovery.addCounts(report);
    const notes = [
      Overview.skipped(report),
      Overview.layout(report),
      Overview.counts(report, misfit),
    ];
    const warnings = Overview.warnings(report).map((warning) => html("li", {}, warning));
    return [
      html(
        "div",
        { class: "overview" },
        notes.filter(Boolean).map((note) => html("p", {}, note)),
      ),
      Explorer.create(CountsTable.create(report), report).element,
      ...(warnings.length
        ? [html("p", {}, html("strong", {}, "Worth a second look")), html("ul", {}, warnings)]
        : []),
    ];
  }

  function explainMatrix([text, namesText]) {
    const { names, cells } = MatrixText.parse(text, namesText);
    return [Explorer.ofMatrix(names, cells)];
  }

  /** Brings one form to life. Each field's placeholder is also its example. */
  function connect(id, explain) {
    const form = document.getElementById(id);
    if (!form) return;
    const fields = [...form.querySelectorAll("textarea, input")];
    const problem = html("p", { class: "problem", role: "alert" });
    const answer = html("div", { class: "answer", tabindex: -1 });
    form.append(problem, answer);
    form.hidden = false;

    /** Says whether `work` finished. If the reader's input stopped it, shows why. */
    function attempt(work) {
      problem.textContent = "";
      try {
        work();
        return true;
      } catch (error) {
        if (!(error instanceof InputProblem)) throw error;
        problem.textContent = error.message;
        answer.replaceChildren();
        return false;
      }
    }

    function run() {
      const texts = fields.map((field) => field.value);
      if (attempt(() => answer.replaceChildren(...explain(texts)))) answer.focus();
    }

    form.addEventListener("beforeinput", (event) => {
      if (!attempt(() => InputProblem.checkSize(event.data ?? ""))) event.preventDefault();
    });
    form.querySelector(".explain").addEventListener("click", run);
    form.querySelector("input")?.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault(); // or it would count as typing, which clears the message
      run();
    });
    form.querySelector(".example").addEventListener("click", () => {
      for (const field of fields) field.value = field.placeholder;
      run();
    });
  }

  document.addEventListener("DOMContentLoaded", () => {
    connect("report-form", explainReport);
    connect("matrix-form", explainMatrix);
  });
})();
