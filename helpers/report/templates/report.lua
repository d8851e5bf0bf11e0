-- A pandoc filter. An element with one of these classes goes through the template's `style`.
local styled = " contents course level-1 level-2 summary part provenance table grid question verified "
local function style(element, raw)
  local class = element.classes[1]
  if class and styled:find(" " .. class .. " ", 1, true) then
    element.content:insert(1, raw("typst", "#(style." .. class .. ")["))
    element.content:insert(raw("typst", "];"))
  end
  return element.identifier == "" and element.content or element
end
function Div(div) return style(div, pandoc.RawBlock) end

local macros = "" -- as in MathJax, a macro outlasts the formula that defines it
function Span(span)
  local tex, known = span.attributes.tex, macros
  if not tex then return style(span, pandoc.RawInline) end
  for macro in tex:gmatch("\\%a*newcommand%s*%b{}[%[%]%d]*%b{}") do macros = macros .. macro end
  return pandoc.Math(span.classes:includes("display") and "DisplayMath" or "InlineMath", known .. tex)
end

-- At the start of a table cell, typst would take "+ 5", "= 3" or "1. a" for a list or a heading.
function Str(word)
  if word.text:match("^[-+=/]") or word.text:match("^%d+%.$") then
    return { pandoc.RawInline("typst", "#[];"), word }
  end
end

-- A paragraph of one line, or an unfinished one, leads into what follows, so it does not end a page.
function Para(paragraph)
  local text = pandoc.utils.stringify(paragraph)
  local leads = #text < 100 or text:match("[%a,:]$")
  if text:match("^%a") and leads and paragraph.content[1].t ~= "RawInline" then
    local open = pandoc.RawBlock("typst", "#block(sticky: true, width: 100%)[")
    return { open, paragraph, pandoc.RawBlock("typst", "]") }
  end
end
