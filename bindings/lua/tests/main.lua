-- Runs every test whose name holds the first argument. tests/run makes the folder that they need.
local SUITES = { "scenes", "mechanisms", "placing", "drawing", "binding", "navigation", "volume", "manual" }

function love.run()
    local wanted, passed, failed = arg[2] or "", 0, 0
    for _, suite in ipairs(SUITES) do
        local tests, names = require(suite .. "_test"), {}
        for name in pairs(tests) do
            names[#names + 1] = (suite .. " " .. name):find(wanted, 1, true) and name or nil
        end
        table.sort(names)
        for _, name in ipairs(names) do
            local done, problem = xpcall(tests[name], function(raised)
                return debug.traceback(tostring(raised), 2)
            end)
            passed, failed = passed + (done and 1 or 0), failed + (done and 0 or 1)
            if not done then
                print(("FAILED %s %s: %s"):format(suite, name, problem))
            end
            collectgarbage()
        end
    end
    print(("%d Lua tests passed, and %d failed"):format(passed, failed))
    os.exit(failed == 0 and passed > 0 and 0 or 1)
end

function love.errorhandler(problem)
    print(debug.traceback(tostring(problem)))
    os.exit(1)
end
