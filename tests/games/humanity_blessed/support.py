def change_the_secrets(state):
    state.boon_tiers += "!"
    for person in state.characters.values():
        person.motive, person.ties = "changed", "changed"
        person.haunt_present = not person.haunt_present
    for roll in filter(None, [*state.rolls.values(), state.last_roll]):
        for roller in roll.rollers:
            roller.haunt = 3
