-- Whoever comes near the chest lights the beacon and calls its guards.
local raised = false

function on_enter(visitor)
    if raised or has_tag(visitor, "watch") then
        return
    end
    raised = true
    log(visitor.name, "has found", property("Chest", "gold"), "gold")
    switch("Beacon/Flame", true)
    switch("Beacon/Glow", true)
    wait(1)
    start(property("Chest", "guards"))
end
