"""One small table of scores, written out in the many ways that people lay such tables out."""

import numpy as np
import pandas as pd

SCORES = pd.DataFrame(
    {
        "Ridge": [78.6, 76.2, 68.0, 75.1, 77.9, 86.3],
        "Forest": [83.0, 80.7, 75.5, 80.4, 80.7, 80.8],
        "Twin": [86.3, 84.1, 75.3, 84.3, 85.8, 85.9],
    },
    index=pd.Index(["amber", "birch", "cedar", "dune", "elm", "fern"], name="Dataset"),
)
SMALL = (SCORES * 7 % 2).round(1) + 0.5  # deviations or times
RANKS = SCORES.rank(axis=1, ascending=False)
SIZES = [1292, 150, 690, 32, 48842, 270]
LONG = SCORES.rename_axis(columns="Method").stack().rename("Accuracy").reset_index()
WIDE = SCORES.to_csv()


def cells(pattern):
    """Each cell from its score, deviation and rank."""
    text = np.vectorize(pattern.format)(SCORES, SMALL.round(1), RANKS.astype(int))
    return pd.DataFrame(text, SCORES.index, SCORES.columns)


def pairs(first="Acc", second="Time", swap=False):
    both = pd.concat({first: SCORES, second: SMALL}, axis=1)
    return both if swap else both.swaplevel(axis=1)[list(SCORES)]


def flat(pattern, **names):
    both = pairs(**names)
    return both.set_axis([pattern.format(*name).strip("_ ") for name in both], axis=1).to_csv()


def with_row(name, values):
    return WIDE + ",".join([name, *map(str, values)]) + "\n"


def with_column(name, values, position=0):
    frame = SCORES.copy()
    frame.insert(position, name, values)
    return frame.to_csv()


def rows(frame, between, start="", end=""):
    return "".join(f"{start}{between.join(map(str, row))}{end}\n" for row in frame.itertuples())


def latex(header, frame, foot="", end=r" \\"):
    return (
        "\\documentclass{article}\n\\begin{document}\n\\begin{table*}[t] % main & only\n"
        "\\caption{Test accuracy (\\%)}\\resizebox{\\textwidth}{!}{\n"
        "\\begin{tabular}{@{}l|*{6}{c}p{1cm}@{}}\n\\toprule\n"
        f"{header}\n\\midrule\n% old & 1 & 2 & 3 \\\\\n{rows(frame, ' & ', end=end)}{foot}"
        "\\bottomrule\n\\end{tabular}}\n\\end{table*}\n\\end{document}\n"
    )


def weka(schemes):
    lines = [
        f"{row.Dataset},{run},{fold},{schemes[row.Method]},-42,90,{row.Accuracy + fold - 1.5},?"
        for row in LONG.itertuples()
        for run in (1, 2)
        for fold in (1, 2)
    ]
    names = "Dataset Run Fold Scheme Scheme_options Scheme_version_ID".replace(" ", ",Key_")
    return f"Key_{names},Number_of_training_instances,Percent_correct,Summary", "\n".join(lines)


WEKA = weka({name: f"weka.classifiers.trees.{name},'-W \\\"a, b\\\" -M 2'" for name in SCORES})
KINDS = ["string", "{1,2}", "{1,2}", "string", "string", "string", "numeric", "numeric", "string"]
HEAD = r"Dataset & Ridge & Forest & Twin \\"
SPANS = " & ".join(rf"\multicolumn{{2}}{{c|}}{{{name}}}" for name in SCORES)
SAME = {
    **{
        f"cells {pattern}": cells(pattern).to_csv()
        for pattern in (
            "{0}%",
            "{0} ± {1} ({2})",
            "{0}+-{1}",
            "{0}+{1}",
            "{0} + {1}",
            "{0} +/− {1}",
            "{0}({2})",
            "({2}) {0}",
            "{0} [{1}, 99]",
            "{0}²",
            "{0} •",
            "{0}↑",
            "{0} v",
            "{0}% ± {1}%",
            "__{0}__",
            r"$\mathbf{{{0}}} \pm {1}$",
        )
    },
    **{
        f"row {name}": with_row(name, values)
        for name, values in {
            "W/T/L": ["1/0/5", "1/0/5", "-"],
            "Ours vs. others": ["5-0-1", "5-0-1", ""],
            "Avg. Rank": RANKS.mean().round(2),
            "Mean accuracy (%)": SCORES.mean().round(1),
            "Rank by mean score": RANKS.mean().round(2),
            "# best": [1, 1, 4],
            "Best": [1, 1, 4],
            "Loss": [5, 5, 2],
            "No. of wins": [1.0, 1.0, 4.0],
            "Std. Dev.": SCORES.std().round(1),
            "p-value": [0.01, 0.04, ""],
            "Time (s)": [0.2, 13.5, 1.1],
            "Max": SCORES.max(),
        }.items()
    },
    **{
        f"column {name}": with_column(name, values, position)
        for name, (values, position) in {
            "#Inst.": (SIZES, 0),
            "N": (SIZES, 0),
            "d": ([4, 13, 9, 34, 8, 60], 0),
            "n_features": ([4, 13, 9, 34, 8, 60], 3),
            "No. of classes": (2, 0),
            "#Cl": ([2, 3, 2, 7, 2, 2], 3),
            "Size": ([f"{size:,}" for size in SIZES], 0),
            "m×n": ([f"{size}×9" for size in SIZES], 0),
            "Train": (SIZES, 0),
            "Test": (SIZES, 0),
            "Length": ([*SIZES[1:], "varies"], 0),
            "Δ": (SCORES.Twin - SCORES.Forest, 3),
            "IR": ([1.9, 9.2, 3.3, 1.1, 28.4, 5.5], 0),
            "Std": (SCORES.std(axis=1).round(1), 3),
            "Best": (SCORES.max(axis=1), 3),
            "Winner": (SCORES.idxmax(axis=1), 3),
            "Twin_std": (SMALL.Twin, 3),
            "OpenML ID": (SIZES, 0),
        }.items()
    },
    "two header rows": pairs().to_csv(),
    "measures on top": pairs(swap=True).to_csv(),
    "mean and std": pairs("mean", "std").to_csv(),
    "train and test": pairs("Test", "Train").to_csv(),
    "an unknown second measure": pairs("Acc. (%)", "C").to_csv(),
    "suffixes": flat("{}_{}", first="mean", second="std"),
    "one suffix": flat("{} {}", first="", second="(SD)"),
    "prefixes": flat("{1}.{0}", first="acc", second="rank"),
    "an unknown suffix": flat("{}_{}", first="acc", second="nsv"),
    "repeated sd": "Dataset,Ridge,sd,Forest,sd,Twin,sd\n" + rows(pairs(), ","),
    "nameless deviations": "Dataset,Ridge,,Forest,,Twin,\n" + rows(pairs(), ","),
    "times below, by the size": "Dataset,Ridge,Forest,Twin\n"
    + rows(SCORES, ",", end="\n(270×13),35.2,0.12,98.1"),
    "times below": "Dataset,Ridge,Forest,Twin\n" + rows(SCORES, ",", end="\n,3.2,0.1,0.5 s"),
    "signs over deviations": "Dataset,Ridge,±,Forest,±,Twin,±\n" + rows(pairs(), ","),
    "each dataset's folds and their mean": "Dataset,Fold,Ridge,Forest,Twin\n"
    + "".join(
        f"{name},1,{a - 1},{b},{c}\n,2,{a + 1},{b},{c}\n,Mean,{a},{b},{c}\n,SD,1,0,0\n"
        for name, a, b, c in SCORES.itertuples()
    ),
    "group names": ",Baselines,,Ours\n" + WIDE,
    "one group name": "Dataset,Methods,,\n" + WIDE.replace("Dataset", ""),
    "units": WIDE.replace("Twin\n", "Twin\n,Acc (%),Acc (%),Acc (%)\n"),
    "deviations below": "Dataset,Ridge,Forest,Twin\n" + rows(SCORES, ",", end="\n,(0.5),(1.5),(2)"),
    "notes": "Table 3\n" + WIDE + "Mean,1,2,3\nBold is best, and * is significant\nSee above\n",
    "corner Method": WIDE.replace("Dataset", "Method"),
    "corner of two": WIDE.replace("Dataset", "Dataset \\ Method"),
    "transposed corner of two": SCORES.T.rename_axis("Method/Dataset").to_csv(),
    "transposed with a mean": SCORES.T.assign(Avg=1.5, Wins=[1, 1, 4])
    .rename_axis("Model")
    .to_csv(),
    "transposed with sizes": SCORES.assign(Samples=SIZES).T.rename_axis("Model").to_csv(),
    "aligned by pandas": SCORES.rename_axis(None).to_string(),
    "spaces and brackets": "Dataset Ridge Forest Twin\n" + rows(cells("{0} +/- {1} ({2})"), " "),
    "decimal commas": cells("{0} ± {1}").to_csv(sep=";").replace(".", ","),
    "long": LONG.assign(std=0.5, fit_time=2.5).to_csv(),
    "long, mean and std": LONG.rename(columns={"Accuracy": "mean"}).assign(std=0.5).to_csv(),
    "long, sklearn": LONG.rename(columns={"Accuracy": "test_score"}).assign(train_score=9).to_csv(),
    "long, merged cells": LONG.assign(Dataset=LONG.Dataset.drop_duplicates()).to_csv(index=False),
    "long with a mean": LONG.iloc[:, [1, 0, 2]].to_csv(index=False) + "Twin,Average,80\n",
    "long, two metrics": pd.concat([LONG.assign(metric=name) for name in ("acc", "AUC")])
    .rename(columns={"Accuracy": "mean"})
    .assign(n=10, std_err=0.1)
    .to_csv(index=False),
    "metrics in rows": pd.concat({"Acc": SCORES, "Time": SMALL})
    .swaplevel()
    .sort_index()
    .to_latex(),
    "margins by pandas": LONG.pivot_table(
        "Accuracy", "Dataset", "Method", margins=True, sort=False
    ).to_csv(),
    "folds in the header": LONG.assign(fold1=LONG.Accuracy - 1, fold2=LONG.Accuracy + 1).to_csv(),
    "folds in the names": pd.concat(
        [(SCORES + i).rename(index=lambda name, i=i: f"{name}-fold{i + 1}") for i in (-1, 1)]
    ).to_csv(),
    "weka csv": "\n".join(WEKA),
    "weka arff": "@relation InstanceResultListener\n"
    + "".join(f"@attribute {n} {kind}\n" for n, kind in zip(WEKA[0].split(","), KINDS, strict=True))
    + f"@data\n{WEKA[1]}",
    "latex by pandas": SCORES.style.highlight_max(axis=1, props="bfseries:").to_latex(),
    "latex by pandas, two rows": pairs("mean", "std").to_latex(),
    "latex by pandas, long": LONG.set_index(["Dataset", "Method"]).to_latex(),
    "latex by pandas, both axes named": SCORES.rename_axis(columns="Method").T.to_latex(),
    "longtable": SCORES.reset_index().to_latex(index=False, longtable=True),
    "latex with ranks and counts": latex(
        r"\textbf{Data set} & Ridge~\cite{a} & \textsc{Forest} & \textbf{Twin} \\",
        cells(r"\textbf{{{0}}}$\pm${1} ({2})"),
        "\\midrule Avg.\\ rank & 2.67 & 2.00 & \\textbf{1.33} \\\\\n"
        "W/T/L & 1/0/5 & 1/0/5 & -- \\\\ Friedman & \\multicolumn{3}{c}{$p < 0.05$} \\\\\n"
        "\\multicolumn{4}{l}{$^*$ significant at 5\\%} \\\\\n",
        end=r" \\[2pt] \hline",
    ),
    "latex with spans": latex(
        rf"\multirow{{2}}{{*}}{{Dataset}} & {SPANS} \\ \cmidrule(lr){{2-3}}\cline{{4-7}}"
        + "\n"
        + " & Acc (\\%) & Time (s)" * 3
        + r" \\",
        pairs(),
    ),
    "latex with marks, by Weka": latex(rf"Dataset & {SPANS} \\", cells(r"{0} & $\bullet$")),
    "latex with lines in cells": latex(
        r"\begin{tabular}[c]{@{}c@{}}Data\\ set\end{tabular} & Ridge & Forest & Twin \\",
        cells(r"\begin{{tabular}}{{c}}{0}\\ $\pm$ {1}\end{{tabular}}"),
    ),
    "latex with headings": latex(HEAD + r" \multicolumn{4}{c}{Small sets} \\", SCORES),
    "latex rows over several lines": latex(HEAD, cells("\n  ${0}_{{{1}}}$")),
    "latex rows alone": HEAD + "\n" + rows(cells("{0}%"), " & ", end=r" \\ \hline"),
    "markdown in a page": "# Results\n\nSome | words.\n\n| Dataset | Ridge | Forest | **Twin** |\n"
    + "|:--|--:|:-:|---|\n"
    + rows(cells("**{0}** ± {1}"), " | ", "| ", " |")
    + "| *Mean* | 1 | 2 | 3 |\n\nMore.\n",
    "markdown without edges": "Dataset | Ridge | Forest | Twin\n-|-|-|-\n" + rows(SCORES, " | "),
    "drawn borders": "+--+--+\n| | Ridge | Forest | Twin |\n+==+==+\n"
    + rows(SCORES, " | ", "| ", " |\n+--+--+"),
}


DOUBTFUL = {
    "Ex.": with_column("Ex.", SIZES),
    "Abstand": with_column("Abstand", (SCORES.Twin - SCORES.Forest).round(1), 3),
    "Eingaben": with_column("Eingaben", [4, 13, 9, 34, 8, 60]),
    "Zeilen": with_column("Zeilen", SIZES, 3),
    "Aufwand": with_column("Aufwand", [size + 100.5 for size in SIZES], 3),
    "Media": with_row("Media", SCORES.mean().round(2)),
    "Size (MB)": with_column("Size (MB)", SMALL.Twin),
    "Typical": with_row("Typical", SCORES.median().round(2)),
    "Siege": with_row("Siege", [1, 1, 4]),
    "Rang": with_row("Rang", RANKS.mean().round(2)),
    "Platz": with_row("Platz", [3, 2, 1]),
    "Streuung": with_row("Streuung", SCORES.std().round(2)),
    "Mean over all 40 sets": with_row("Mean over all 40 sets", [70.5, 71.5, 72.1]),
    "SVs": with_row("SVs", [1200, 3400, 560]),
}
