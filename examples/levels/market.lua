-- Keeps the display up to date: ten points for each second in the market, and a clock that turns red near its end.
local score, seconds = 4250, 120

function on_start()
    every(1, function()
        score = score + 10
        seconds = math.max(seconds - 1, 0)
        write("Score", string.format("SCORE %06d", score))
        write("Clock", string.format("%d:%02d", seconds // 60, seconds % 60), seconds <= 10 and "#ff4d5e" or nil)
    end)
    wait(2)
    switch("Hit", false)
end
