def change_the_secrets(state):
    state.rolled_npc += "!"
