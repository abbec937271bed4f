// The PDF's counterpart of style.css. pdf/text.py calls these functions.
#let accent-colour = rgb("#14507a")
#let quiet = rgb("#565656")
#let rule = 0.5pt + rgb("#c4c4be")
#let tint = rgb("#f4f4f0")
#let fallback = ("Handout Formulas", "New Computer Modern Math", "Libertinus Serif")

#let handout(title, body) = {
  set document(title: title, date: none)
  set text(font: ("Handout Text", ..fallback), size: 11pt, lang: "en")
  set par(justify: true, leading: 0.68em, spacing: 1.05em)
  set list(indent: 0.4em, spacing: 0.75em)
  set enum(indent: 0.2em, spacing: 0.75em)
  set page(
    paper: "a4",
    margin: (x: 32mm, top: 28mm, bottom: 30mm),
    numbering: "1",
    header: context if here().page() > 1 { text(9pt, quiet, style: "italic", title) },
  )
  show math.equation: set text(font: fallback)
  show heading: set par(justify: false)
  show heading.where(level: 1): set text(13.5pt, accent-colour)
  show heading: set block(above: 1.7em, below: 0.9em)
  body
}

#let paragraph(body) = { parbreak(); body; parbreak() }
#let small(body) = text(0.88em, quiet, weight: "regular", body)
#let number(body) = { text(accent-colour, body); h(0.3em) }
#let code(body) = text(
  0.85em, font: ("Handout Code", ..fallback, "DejaVu Sans Mono"), hyphenate: false, body,
)
#let end-of-proof(body) = { h(1fr); sym.wj; box(inset: (left: 0.6em), body) }
#let boxed(body) = box(stroke: 0.5pt, inset: 0.3em, baseline: 0.3em, body)
#let page-title(body) = block(above: 0.9em, below: 1.1em, text(21pt, black, strong(body)))
#let header(body) = block(width: 100%, stroke: (bottom: 1.2pt + accent-colour), inset: (bottom: 1em), {
  set par(justify: false)
  set text(10pt, quiet)
  body
})

#let titled(level, body, about, anchor) = {
  let title = [#heading(level: level, body)#if anchor != "" { label(anchor) }]
  if level != 2 or anchor == "" { return title }
  block(width: 100%, above: 1.9em, below: 0.9em, sticky: true, stroke: (top: rule), inset: (top: 0.7em), {
    show heading: set text(11.5pt)
    grid(columns: (1fr, auto), align: bottom, title, if about != none { small(emph(about)) })
  })
}

#let entry(anchor, body) = block(spacing: 0.65em, link(label(anchor), {
  body
  box(width: 1fr, inset: (x: 0.3em), repeat(text(quiet, "."), gap: 0.25em))
  context str(locate(label(anchor)).page())
}))
#let contents-column(title, ..entries) = {
  block(below: 0.9em, text(13.5pt, accent-colour, strong(title)))
  set text(10pt)
  set par(justify: false)
  entries.pos().join()
}
#let contents(..columns) = block(
  above: 1.8em, below: 1.6em, stroke: (bottom: rule), inset: (bottom: 1.3em),
  grid(columns: (1fr, 1fr), column-gutter: 2.2em, ..columns),
)

// Shrunk if it is too wide, since paper does not scroll.
#let fitted(body, share: 1) = layout(room => {
  let natural = measure(body)
  let factor = calc.min(1, share * room.width / calc.max(natural.width, 1pt))
  if factor == 1 { return body }
  scale(factor * 100%, reflow: true, box(width: natural.width, body))
})
#let displayed(formula, number) = block(width: 100%, spacing: 1.1em, grid(
  columns: (1fr, auto), align: (center + horizon, horizon), fitted(formula), number,
))
#let picture(body) = block(width: 100%, breakable: false, spacing: 1.5em, align(center, body))
#let caption(body) = block(width: 100%, above: 0.6em, align(left, text(9.5pt, body)))
#let theorem(body) = block(
  width: 100%, breakable: false, spacing: 1.2em, inset: (x: 1em, y: 0.8em),
  fill: rgb("#f1f6fa"), stroke: (left: 2pt + accent-colour), body,
)
#let ruled-table(columns, sides, has-header, ..cells) = {
  set text(10pt)
  set par(justify: false)
  let cells = cells.pos()
  let header = if has-header {
    (table.header(..cells.slice(0, columns).map(strong), table.hline(stroke: 0.4pt)),)
  } else { () }
  let outer = table.hline(stroke: if has-header { 0.8pt } else { none })
  align(center, block(spacing: 1.2em, breakable: cells.len() > 25 * columns, table(
    columns: columns, align: sides, stroke: none, inset: (x: 0.7em, y: 0.4em),
    outer, ..header, ..cells.slice(header.len() * columns), outer,
  )))
}

#let statement(body) = block(
  width: 100%, spacing: 1.1em, stroke: (left: 1.2pt + rgb("#c4c4be")), inset: (left: 0.9em, bottom: 0.2em), {
    set text(10.3pt)
    set par(justify: false)
    body
  },
)
#let signature(body) = block(
  width: 100%, sticky: true, breakable: false, below: 0.8em, fill: tint,
  inset: (y: 0.6em, right: 0.5em), outset: (left: 0.8em), par(hanging-indent: 1.5em, leading: 0.5em, body),
)
#let set-off(body) = block(inset: (left: 1.6em), body)
#let inputs(body) = block(breakable: false, {
  set text(9.3pt, quiet)
  set par(leading: 0.55em, spacing: 0.6em)
  set list(spacing: 0.55em)
  body
})
#let code-lines(..lines) = block(breakable: lines.pos().len() > 12, inset: (left: 0.8em), {
  set par(justify: false, hanging-indent: 2em, leading: 0.5em, spacing: 0.5em)
  for line in lines.pos() { par(code(line.replace(regex("^ +|^$"), it => "\u{a0}" * calc.max(1, it.text.len())))) }
})
#let steps(..cells) = grid(
  columns: (1.8em, 1fr), inset: (y: 0.6em), stroke: (top: rule),
  ..cells.pos().enumerate().map(((index, cell)) => grid.cell(
    breakable: false, if calc.even(index) { text(accent-colour, strong(cell)) } else { cell },
  )),
)
