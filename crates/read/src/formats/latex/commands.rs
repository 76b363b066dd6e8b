//! What the usual commands and environments of LaTeX mean.

use crate::mark::MarkKind;
use crate::prose::Element;

#[derive(Clone, Copy)]
pub(super) enum Command {
    /// It prints this.
    Text(&'static str),
    /// It puts this combining accent on its argument.
    Accent(char),
    /// It prints nothing, and takes this many arguments.
    Silent(usize),
    /// It prints a citation, number or picture, and takes this many arguments.
    Omitted(usize),
    /// After this many arguments comes one that is text, and is an element of this kind.
    Wraps(usize, Element, Option<MarkKind>),
    /// It marks the rest of its group.
    Declares(MarkKind),
    Boundary,
}

pub(super) fn command(name: &str) -> Option<Command> {
    use Command::*;
    let inline = |kind| Wraps(0, Element::Inline, Some(kind));
    let heading = |level| Wraps(0, Element::Block, Some(MarkKind::Heading(level)));
    Some(match name {
        "part" | "chapter" | "section" | "frametitle" => heading(1),
        "subsection" => heading(2),
        "subsubsection" => heading(3),
        "paragraph" | "subparagraph" => heading(4),
        "emph" | "textbf" | "textit" | "textsl" | "alert" => inline(MarkKind::Emphasis),
        "texttt" | "code" | "file" | "command" => inline(MarkKind::Code),
        "term" | "dfn" | "defn" => inline(MarkKind::Term),
        "menu" | "keys" => inline(MarkKind::Label),
        "href" => Wraps(1, Element::Inline, Some(MarkKind::Link)),
        "em" | "bf" | "it" | "bfseries" | "itshape" => Declares(MarkKind::Emphasis),
        "tt" | "ttfamily" => Declares(MarkKind::Code),
        "footnote" | "footnotetext" | "marginpar" | "thanks" | "endnote" => Wraps(0, Element::Note, None),
        "caption" => Wraps(0, Element::Block, None),
        "textcolor" | "colorbox" | "foreignlanguage" | "parbox" | "raisebox" | "scalebox" => {
            Wraps(1, Element::Inline, None)
        }
        "multicolumn" | "multirow" | "resizebox" => Wraps(2, Element::Inline, None),
        "label" | "vspace" | "color" | "pagestyle" | "thispagestyle" | "pagenumbering" | "bibliography"
        | "bibliographystyle" | "addbibresource" | "input" | "include" | "usepackage" | "documentclass"
        | "author" | "date" | "affiliation" | "email" | "address" | "selectlanguage" | "hyphenation"
        | "cline" | "nocite" | "footcite" | "todo" | "deleted" | "sout" | "phantom" | "hypersetup"
        | "lstset" | "graphicspath" | "markright" | "rowcolor" | "cellcolor" => Silent(1),
        "setlength"
        | "addtolength"
        | "setcounter"
        | "addtocounter"
        | "markboth"
        | "fontsize"
        | "rule"
        | "newtheorem"
        | "DeclareMathOperator" => Silent(2),
        "definecolor" | "addcontentsline" | "newenvironment" | "renewenvironment" => Silent(3),
        "-" | "/" | "@" | "!" | "protect" | "relax" | "noindent" | "centering" | "xspace" | "small"
        | "footnotesize" | "large" | "Large" | "normalsize" | "rm" | "sc" | "sf" | "scshape"
        | "footnotemark" | "allowbreak" | "nobreak" => Silent(0),
        "ref" | "eqref" | "pageref" | "autoref" | "cref" | "Cref" | "vref" | "nameref" | "url" | "doi"
        | "includegraphics" | "ensuremath" | "si" | "num" | "lstinputlisting" => Omitted(1),
        "SI" | "qty" => Omitted(2),
        "par" | "newline" | "newpage" | "clearpage" | "maketitle" => Boundary,
        " " | "\n" | "," | ";" | ":" | "quad" | "qquad" | "linebreak" => Text(" "),
        _ if name.starts_with("cite") || name.ends_with("cite") => Omitted(1),
        _ => return accent(name).map(Accent).or_else(|| character(name).map(Text)),
    })
}

fn accent(name: &str) -> Option<char> {
    const ACCENTS: [(&str, char); 13] = [
        ("`", '\u{300}'),
        ("'", '\u{301}'),
        ("^", '\u{302}'),
        ("~", '\u{303}'),
        ("=", '\u{304}'),
        ("u", '\u{306}'),
        (".", '\u{307}'),
        ("\"", '\u{308}'),
        ("r", '\u{30A}'),
        ("H", '\u{30B}'),
        ("v", '\u{30C}'),
        ("c", '\u{327}'),
        ("k", '\u{328}'),
    ];
    ACCENTS.iter().find(|(own, _)| *own == name).map(|&(_, accent)| accent)
}

/// The text of a command that stands for a letter or sign.
pub(super) fn character(name: &str) -> Option<&'static str> {
    const CHARACTERS: &str = "%=% &=& _=_ #=# $=$ {={ }=} ss=ß ae=æ AE=Æ oe=œ OE=Œ aa=å AA=Å o=ø O=Ø l=ł L=Ł i=i \
        ldots=… dots=… slash=/ hyp=- glqq=„ grqq=“ og=« fg=» LaTeX=LaTeX TeX=TeX alpha=α beta=β gamma=γ delta=δ \
        epsilon=ε varepsilon=ε zeta=ζ eta=η theta=θ kappa=κ lambda=λ mu=μ nu=ν xi=ξ pi=π rho=ρ sigma=σ tau=τ phi=φ \
        chi=χ psi=ψ omega=ω Gamma=Γ Delta=Δ Theta=Θ Lambda=Λ Sigma=Σ Phi=Φ Psi=Ψ Omega=Ω";
    let name = name.strip_prefix("text").unwrap_or(name);
    CHARACTERS.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
}

/// Whether an environment holds formulas, code, drawings or references.
pub(super) fn is_left_out(environment: &str) -> bool {
    const LEFT_OUT: [&str; 21] = [
        "equation",
        "align",
        "alignat",
        "flalign",
        "gather",
        "multline",
        "eqnarray",
        "displaymath",
        "math",
        "verbatim",
        "Verbatim",
        "lstlisting",
        "minted",
        "alltt",
        "comment",
        "tikzpicture",
        "picture",
        "thebibliography",
        "algorithmic",
        "filecontents",
        "CCSXML",
    ];
    LEFT_OUT.contains(&environment.trim_end_matches('*'))
}

pub(super) fn is_table(environment: &str) -> bool {
    environment.starts_with("tabu") || environment == "longtable"
}

/// How many arguments of an environment give its layout.
pub(super) fn layout_arguments(environment: &str) -> usize {
    match environment {
        "tabularx" | "tabulary" | "tabular*" | "wrapfigure" | "wraptable" => 2,
        "tabular" | "longtable" | "minipage" | "multicols" | "subfigure" | "column" | "otherlanguage"
        | "spacing" => 1,
        _ => 0,
    }
}
