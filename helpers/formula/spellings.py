"""The ways in which people type each token: in TeX, plain text, Unicode and NumPy."""

TILDE, HAT, BAR = "\u0303", "\u0302", "\u0304"  # each combines with the letter before it

_GREEK = "alpha beta gamma delta eta theta kappa mu nu pi rho sigma tau phi Delta Lambda"
LETTERS = dict(zip("αβγδηθκμνπρστφΔΛ", _GREEK.split(), strict=True))
LETTERS |= {"ε": "epsilon varepsilon eps", "λ": "lambda lambda_ lam lmbda", "l": r"\ell"}

# A token, and the other ways to write it. A word may have a backslash or not, unless shown.
_SPELLINGS = LETTERS | {
    "Σ": "sum Sum SUM Sigma ∑",
    "Π": "prod ∏",
    "mean": r"mean \overline",
    "∞": "infinity Infinity infty inf Inf oo",
    "…": r"... \dots \ldots \cdots ⋯",
    "∂": r"\partial",
    "∇": "nabla",
    "T": r"\top \intercal ⊤",
    "-": "− – ‑ ‐",
    "±": r"\pm +- +/-",
    "*": r"\times \ast \star × ∗ ⋆",
    "·": r"\cdot @ ⋅ •",
    "∘": r"\odot .* ⊙",
    "/": r"\div ./ ÷ ⁄",
    "^": "** .^",
    "=": r"== := \equiv \coloneqq \triangleq ≡",
    "≈": r"\approx ~=",
    "∝": "propto",
    "∼": r"\sim ~",
    "≠": r"\neq \ne !=",
    "<": r"\lt",
    ">": r"\gt",
    "≤": r"\le \leq <=",
    "≥": r"\ge \geq >=",
    "∈": "in",
    "∉": r"\notin",
    "⇔": "iff Longleftrightarrow Leftrightarrow <=> <==> <-> ⟺",
    "⇒": "implies Longrightarrow Rightarrow therefore => ==> ⟹ ∴",
    "→": r"\to \rightarrow -> -->",
    ",": r"; \qquad",
    "gap": r"\quad",
    "(": r"[ \{ 〖",
    ")": r"] \} \rvert \rVert \rangle ⟩ 〗",
    "|": r"\mid \vert",
    "‖": r"\| \Vert ||",
    "abs (": r"\lvert",
    "norm (": r"\lVert",
    "dot (": r"\langle ⟨",
    "if": "if for when",
    "else": "else otherwise",
    "frac": "frac dfrac tfrac",
    "log": "log ln",
    "sqrt": "sqrt √",
    "sign": "sign sgn",
    "max": "max maximum",
    "min": "min minimum",
    "pow": "pow power",
    "#Var": "Var var",
    "#Cov": "Cov cov",
    "#const": "const",
    **{word: word for word in ("and", "or", "exp", "abs", "norm", "dot", "square", "len", "range")},
    TILDE: r"\tilde \widetilde",
    HAT: r"\hat \widehat",
    BAR: r"\bar",
    "": r"""\left \right \middle \big \Big \bigg \Bigg \bigl \bigr \Bigl \Bigr \biggl \biggr
        \, \; \: \! \displaystyle \textstyle \limits \nonumber \notag \boxed \mathbf \mathbb \vec
        \mathcal \mathit \mathsf \mathscr \mathrm \boldsymbol \bm \rm \bf \cal \sf \it ▒"""
    + " \N{FUNCTION APPLICATION}",
}
SPELLED = {way: token for token, ways in _SPELLINGS.items() for way in ways.split()}

# What stands for several tokens, or none. The first rule that fits applies.
SHORTHANDS = [
    (r"(?<=[\w)])\.T\b", "^ T"),  # w.T
    (r"(?<=[\w)}]) \. (?=[\w(]|\\math|\\vec)|(?<=[^\W\d])\.(?=[^\W\d])", "·"),  # w.x, and w . x
    (r"(?<=\})\s+(?=\{)|[^\S\n]+|\\ |\\(?:left|right)\.", ""),  # space, and unseen brackets
    (r"(?:np|numpy|math)\.(?:linalg\.)?", ""),  # np.exp
    (r"\\(?:label|tag\*?|color|eqref|ref|hspace)\{[^{}]*\}", ""),  # \tag{1}
    (r"\\begin\{d?cases\}|\\left\\\{\s*\\begin\{array\}\{\w+\}", "cases"),
    (r"\\end\{d?cases\}|\\end\{array\}\s*\\right\b\.?", ")"),
    (r"\\(?:begin|end)\{\w+\*?\}|\\[][()]|\$\$?|`+", "$"),  # the edge of some mathematics
    # A new line of an alignment that has no relation in it only carries on the one before.
    (r"\\\\\s*&(?![^\n]*(?<!_\{\w)[=<>⇔⇒]|[^\n]*\\(?:[lg]e|approx|Long|iff|Right|implies))", ""),
    (r"\\\\(?:\[\d\w+\])?", r"\\\\"),  # \\[2pt]
    (r"\\[dt]?frac *(\d) *(\d)", r"frac \1 \2"),  # \frac12
    (r"(?<=\w)(?:_?tilde(?![a-z])|~(?!P))", f"after{TILDE}"),  # w_tilde, w~
    (r"(?<=\w)_hat(?![a-z])", f"after{HAT}"),  # w_hat
    (r"(?<=\w)_?star(?![a-z])", "_ *"),  # x_star
    (r"sum over (\w'*) of", r"Σ _ \1"),
    (r"\bS([xty])([xty])\b", r"S _ { \1 \2 }"),  # Sxx
    (r"(?<=\w)\.\.(?=\w+\})", "} ^ {"),  # sum_{i=1..N}
    (r"(?:(?<=\|\|)|(?<=\\\|)|(?<=‖)|(?<=Vert))(?:_2|_\{2\}|₂)", ""),  # ||w||_2
    (r"_\{([a-z])([a-z])\}|_([a-z])([a-z])(?![a-z_]|\^\{?\()", r"_ { \1\3 \2\4 }"),  # y_it
    (r"_([a-z])(?=[a-z][_^])", r"_ \1"),  # w_jx_j
    (r"_L(\d)", r"_ { L _ \1 }"),  # E_L2
    (r"(?<=log)(2|10)(?=\()", r"_ \1"),  # log10(x)
]
