-- Drives `zxkit lsp` with Neovim's own client, set up by the lines in the manual.
-- Run from the top of the project: nvim --clean --headless -l editors/neovim/test.lua

local manual = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
vim.cmd("filetype on")
assert(loadstring(manual:match("```lua\n(.-)```")))()

local folder = vim.fn.tempname() .. " é"
vim.fn.mkdir(folder, "p")
local function write(name, lines)
  vim.fn.writefile(lines, folder .. "/" .. name)
end
write("zxkit.toml", { 'sources = ["main.asm", "draw.asm"]' })
write("main.asm", { "main:   call    draw", "        ret", '        db      "é😀", low(draw)' })
write("draw.asm", { "; Paint the border.", "draw:   out     (254), a", "        ret" })

local function await(what, condition)
  assert(vim.wait(20000, condition, 10), "timed out waiting for " .. what)
  print("ok      " .. what .. "\n")
end
local function line(number, buffer)
  return vim.api.nvim_buf_get_lines(buffer or 0, number - 1, number, true)[1]
end
local function point_at(number, text)
  vim.api.nvim_win_set_cursor(0, { number, line(number):find(text, 1, true) - 1 })
end

vim.cmd.edit(vim.fn.fnameescape(folder .. "/main.asm"))
local main = vim.api.nvim_get_current_buf()
await("inlay hints", function()
  local hints = vim.lsp.inlay_hint.get({ bufnr = main })
  return #hints == 2 and hints[1].inlay_hint.label == "17 T"
end)

vim.api.nvim_buf_set_lines(main, 2, 3, true, { (line(3):gsub("draw", "drow")) })
await("an error at the right column", function()
  local found = vim.diagnostic.get(main)[1]
  return found and line(3):sub(found.col + 1, found.end_col) == "drow"
end)
point_at(3, "drow")
vim.lsp.buf.code_action({ apply = true })
await("a quick fix", function()
  return line(3):find("low(draw)", 1, true) and #vim.diagnostic.get(main) == 0
end)

point_at(3, "draw")
vim.lsp.buf.hover()
await("hover", function()
  local window = vim.b[main].lsp_floating_preview
  local lines = window and vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true)
  return lines and table.concat(lines):find("Paint the border.", 1, true)
end)

vim.lsp.buf.references()
await("references", function()
  return #vim.fn.getqflist() == 3
end)
vim.cmd.cclose()

vim.lsp.buf.definition()
await("go to definition", function()
  return vim.fn.expand("%:t") == "draw.asm" and vim.fn.line(".") == 2
end)

vim.lsp.buf.rename("paint")
await("a rename in two files", function()
  return line(2):find("^paint:") and line(3, main) == '        db      "é😀", low(paint)'
end)

local client = vim.lsp.get_clients()[1]
local params = { textDocument = { uri = vim.uri_from_bufnr(main) }, position = { line = 0, character = 18 } }
-- Neovim sends the change in the other file only after a pause.
await("completion", function()
  local offer = client:request_sync("textDocument/completion", params, 20000, main).result.items[1]
  return offer and offer.label == "paint"
end)

client:stop()
await("shutting down", function()
  return #vim.lsp.get_clients() == 0
end)
vim.fn.delete(folder, "rf")
