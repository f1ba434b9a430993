std = "luajit+love"
max_line_length = 120
exclude_files = { "groundwork/native/generated/types.lua" }
files["groundwork/native/generated"] = { max_line_length = false }
