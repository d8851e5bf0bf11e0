// A pandoc template, in which dollar signs delimit variables.
#let blue = rgb("#0065a0")
#set document(title: [$title$])
#set page(paper: "us-letter", margin: (x: 2.7cm, y: 2.4cm), numbering: "1")
#set text(font: ("Libertinus Serif", "DejaVu Sans"), size: 10.5pt, lang: "en")
#set par(justify: true)
#set smartquote(enabled: false)
#set image(width: 92%)
#show link: set text(blue)

#show heading: set block(above: 1.6em, below: 0.9em)
#show heading.where(level: 1): it => pagebreak(weak: true) + text(1.25em, it)

#show raw: set text(font: "DejaVu Sans Mono")
#show raw.where(block: false): box
#set math.cases(gap: 0.5em)
#show raw.where(block: true): it => block(
  width: 100%, fill: luma(246), inset: 5pt, breakable: it.lines.len() > 16, text(7pt, it),
)
#show quote.where(block: true): it => context {
  let in-summary = query(heading.where(level: 1).before(here())).len() == 1
  set block(spacing: 1em)
  let boxed = if in-summary { (:) } else { (fill: rgb("#eef5fa"), stroke: (left: 2.5pt + blue), inset: 8pt) }
  block(width: 100%, breakable: false, ..boxed, it.body)
}
#show box: it => if it.body != none and it.body.func() == image { align(center, it.body) } else { it }

// Whatever is wider than the page is scaled down to fit, so that nothing is clipped.
#let fit(body, most) = layout(room => {
  let width = measure(body).width
  if width <= room.width or width > most * room.width { body } else {
    scale(room.width / width * 100%, reflow: true, box(width: width, body))
  }
})
#show math.equation.where(block: true): it => fit(it, 100)
#set table(inset: (x: 6pt, y: 3pt), stroke: none)
#show table: set text(9.5pt, number-width: "tabular")
#show table: set par(justify: false)
#show table: it => block(stroke: (y: 0.8pt), inset: (y: 1.5pt), if it.columns.len() > 4 { fit(it, 100) } else { it })
#show figure: it => layout(room => {
  set block(breakable: measure(it, width: room.width).height > room.height / 3)
  align(center, it.body)
})
#show regex("[0-9a-f]{64}"): set text(8.5pt)

#show outline.entry.where(level: 2): set block(above: 0.48em)
#text(21pt, weight: "bold", hyphenate: false, par(justify: false)[$title$])
#show outline.entry.where(level: 1): it => block(above: 0.8em, strong(it))
#v(1em)
#text(9pt, outline(title: none, depth: 2))

$body$
