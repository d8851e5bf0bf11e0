-- A pandoc filter. An element with one of these classes goes through the template's `style`.
local styled = " contents course level-1 level-2 summary part provenance table question verified "
local function style(element, raw)
  local class = element.classes[1]
  if class and styled:find(" " .. class .. " ", 1, true) then
    element.content:insert(1, raw("typst", '#(style.' .. class .. ')['))
    element.content:insert(raw("typst", "];"))
  end
  return element.identifier == "" and element.content or element
end
function Div(div) return style(div, pandoc.RawBlock) end
function Span(span) return style(span, pandoc.RawInline) end
function Link(link) return #link.content == 0 and {} or link end

-- At the start of a table cell, typst would take "+ 5", "= 3" or "1. a" for a list or a heading.
function Str(word)
  if word.text:match("^[-+=/]") or word.text:match("^%d+%.$") then return { pandoc.RawInline("typst", "#[];"), word } end
end

-- As in MathJax, a macro lasts beyond the formula that defines it.
local macros = ""
function Math(formula)
  local own = formula.text
  formula.text = macros .. own
  for macro in own:gmatch("\\%a*newcommand%s*%b{}[%[%]%d]*%b{}") do macros = macros .. macro end
  return formula
end
