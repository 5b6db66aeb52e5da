# Imitates the expert at level 7 of Melee-v0. Give it a rollout of the expert with --clone.
level: 7
curriculum: false
# The rush is the hardest build to hold, so it is drawn twice as often.
build: [rush, rush, bio, tanks, mech, greedy]
minutes: 45
teach: 20
games: 256
horizon: 16
minibatch: 256
learningRate: 0.0005
hidden: [128, 128]
entropy: 0
gamma: 0.998
# A reward for the army's size would trade Charge and upgrades for more Zealots, and that loses.
shaping: { destroyed: 0.5, lost: 0.5 }
# One stray purchase among hundreds of draws can lose a game.
greedy: true
