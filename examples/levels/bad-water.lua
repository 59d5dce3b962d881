-- The fountain makes the player ill, and the fever passes some time after they leave it.
local recovery

function on_enter(visitor)
    if visitor.is_player then
        cancel(recovery)
        fade("Fever", 1)
    end
end

function on_leave(visitor)
    if visitor.is_player then
        fade("Fever", 0.5, 1)
        recovery = after(3, function() fade("Fever", 0) end)
    end
end
