"""Trains sb3-contrib's MaskablePPO at Ambush. It needs `pip install sb3-contrib`."""

from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.env_util import make_vec_env

from arenabot.learning import gymnasium_env

envs = make_vec_env(lambda: gymnasium_env("ambush", opponent="random"), n_envs=16, seed=1)
model = MaskablePPO("MlpPolicy", envs, n_steps=128, batch_size=256, n_epochs=4, seed=1, verbose=1)
model.learn(300_000)
model.save("maskable_ppo.zip")

reward, _ = evaluate_policy(model, envs, n_eval_episodes=400)
print(f"against random: {(reward + 1) / 2:.0%}")
