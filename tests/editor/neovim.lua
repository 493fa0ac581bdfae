-- Run by neovim.test.js, in a project's folder, with the manual's lines in init.lua. What it sees goes to seen.json.

local PATIENCE_MS = 60000

-- Before 0.11, the calls that the manual makes are missing. These give its settings to the older ones.
if not vim.lsp.enable then
  local configurations = {}
  vim.g.do_filetype_lua = 1
  vim.lsp.config = function(name, configuration) configurations[name] = configuration end
  vim.lsp.enable = function(name)
    local client
    vim.api.nvim_create_autocmd("FileType", {
      pattern = configurations[name].filetypes,
      callback = function()
        client = client or vim.lsp.start_client({ cmd = configurations[name].cmd, root_dir = vim.fn.getcwd() })
        vim.lsp.buf_attach_client(0, client)
      end,
    })
  end
end
dofile("init.lua")

local function await(what, condition) assert(vim.wait(PATIENCE_MS, condition, 10), "there was no " .. what) end

local function go_to(word)
  vim.cmd("buffer game.ctl")
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(word) > 0, word)
end

-- The file, and the rest of the line from the cursor.
local function definition(word)
  go_to(word)
  local from = vim.api.nvim_get_current_buf()
  vim.lsp.buf.definition()
  await("jump from " .. word, function() return vim.api.nvim_get_current_buf() ~= from end)
  return { file = vim.fn.expand("%:p"), text = vim.fn.getline("."):sub(vim.fn.col(".")) }
end

local function edit()
  local seen = {}
  vim.cmd("edit game.ctl")
  await("diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
  local found = vim.diagnostic.get(0)[1]
  seen.message = found.message
  seen.marked = vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col)
  vim.api.nvim_buf_set_text(0, found.lnum, found.col, found.lnum, found.end_col, { "total" })
  await("end of the diagnostic", function() return #vim.diagnostic.get(0, { severity = 1 }) == 0 end)

  seen.own = definition("twice")
  seen.bundled = definition("WEAPON_COUNT")

  go_to("twice")
  vim.lsp.buf.rename("doubled")
  await("rename", function() return vim.fn.search("doubled", "nw") > 0 end)
  vim.cmd("silent wall")
  vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")
end

vim.api.nvim_create_autocmd("VimEnter", {
  nested = true,
  callback = function()
    local has_worked, problem = pcall(edit)
    if not has_worked then io.stderr:write(problem) end
    vim.cmd(has_worked and "quitall!" or "cquit")
  end,
})
