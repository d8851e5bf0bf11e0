// A pandoc template, in which dollar signs delimit variables.
#let (blue, soft) = (rgb("#0065a0"), luma(100))
#set document(title: [$title$])
#set page(paper: "us-letter", margin: (x: 2.2cm, y: 1.8cm), numbering: "1")
#set text(font: ("Libertinus Serif", "DejaVu Sans"), size: 10pt, lang: "en")
#set par(justify: true, leading: 0.55em, spacing: 0.9em)
#set smartquote(enabled: false)
#set math.cases(gap: 0.5em)
#show math.cases: it => { show math.frac: math.display; it }
#let horizontalrule = line(length: 100%, stroke: 0.5pt)
#show link: it => context if type(it.dest) == label and query(it.dest).len() != 1 { it.body } else { text(blue, it) }
#show heading: set block(above: 1.5em, below: 0.8em)
#show heading.where(level: 1): it => block(above: 2em, width: 100%, inset: (bottom: 5pt), stroke: (bottom: 1pt), sticky: true, text(1.15em, it))
#show raw: set text(font: "DejaVu Sans Mono")
#show raw.where(block: true): it => block(width: 100%, fill: luma(246), inset: 5pt, breakable: it.lines.len() > 12, text(7.4pt, it))
#show quote.where(block: true): it => block(width: 100%, spacing: 1em, breakable: false, fill: rgb("#eef5fa"), stroke: (left: 2.5pt + blue), inset: 7pt, { set block(spacing: 0.8em); it.body })
#set image(width: 66%)
#show box: it => if it.body != none and it.body.func() == image { align(center, it.body) } else { it }

// Whatever is wider than the page is scaled down to fit, so that nothing is clipped.
#let fit(body) = layout(room => {
  let width = measure(body).width
  if width <= room.width { body } else { scale(room.width / width * 100%, reflow: true, box(width: width, body)) }
})
#show math.equation.where(block: true): fit
#show math.equation: it => { show "|": math.class.with("normal"); it } // pandoc puts spaces around bars
#set table(inset: (x: 6pt, y: 2.3pt), stroke: none)
#show table: set text(9pt, number-width: "tabular")
#show table: set par(justify: false)
#show table: it => block(stroke: (y: 0.8pt), inset: (y: 1.5pt), if it.columns.len() > 4 { fit(it) } else { it })
#show table.cell: it => { show "│": box(width: 0.4pt, height: 0.65em, outset: (y: 2.3pt), fill: soft); it }
#show figure: it => align(center, it.body)
#let whole(body) = layout(room => block(width: 100%, breakable: measure(body, width: room.width).height > room.height / 3, body))
#let entry(body) = {
  show link: it => context { it; box(width: 1fr); for target in query(it.dest) [#target.location().page()] }
  set par(justify: false)
  block(spacing: 0.55em, width: 100%, body)
}
#let style = (
  contents: body => layout(room => block(inset: (top: 1em), height: measure(body, width: 0.48 * room.width).height / 2 + 5em, columns(2, body))),
  course: body => block(above: 1.4em, below: 0.6em, sticky: true, text(soft, smallcaps(body))),
  level-1: body => block(above: 0.9em, below: 0.55em, sticky: true, strong(entry(body))),
  level-2: body => entry(pad(left: 1em, body)),
  summary: body => {
    show quote: it => block(width: 100%, spacing: 0.6em, breakable: false, { set block(spacing: 0.6em); it.body })
    show heading.where(level: 1): it => place(top, float: true, scope: "parent", clearance: 1em, it)
    v(1.5em)
    columns(2, text(9pt, body))
  },
  part: body => block(above: 1em, below: 0.6em, sticky: true, strong(body)),
  provenance: body => text(8pt, { set par(justify: false); v(2em); body }),
  table: body => block(above: 1.2em, whole({ set align(center); body })),
  grid: body => { set table(stroke: 0.4pt + soft, inset: (x: 9pt, y: 7pt)); whole(body) },
  question: body => block(sticky: true, whole(body)),
  verified: body => block(width: 100%, breakable: false, { body; place(right + horizon, dx: 1.6em, text(8pt, rgb("#00805e"))[✓]) }),
)

#text(20pt, weight: "bold", hyphenate: false, par(justify: false)[$title$])

$body$
