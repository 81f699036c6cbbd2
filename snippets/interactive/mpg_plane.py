"""Fuel economy against weight and horsepower, with the fitted plane."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from coretoolkit import datasets, ols

TITLES = {"wt": "Weight (1,000 lb)", "hp": "Power (hp)", "mpg": "Economy (mpg)"}


def mpg_plane_figure() -> dict[str, Any]:
    """Draw the static figure, and return the data for mpg-plane.js."""
    cars = datasets.load("mtcars").sort_values("model")
    fit = ols("mpg ~ wt + hp", cars)
    intercept, per_wt, per_hp = fit.coefficients
    assert per_wt < 0 and per_hp < 0, "the caption says that the plane falls both ways"
    cars["fitted"] = intercept + per_wt * cars["wt"] + per_hp * cars["hp"]
    wt, hp = np.meshgrid(np.linspace(1.5, 5.5, 9), np.linspace(50, 350, 7))
    plane = intercept + per_wt * wt + per_hp * hp

    ax: Any = plt.figure(figsize=(6, 4.5)).add_subplot(projection="3d")
    ax.plot_wireframe(wt, hp, plane, color="C1", linewidth=0.7)
    for car in cars.itertuples():
        ax.plot([car.wt] * 2, [car.hp] * 2, [car.fitted, car.mpg], color="gray", linewidth=1)
    ax.scatter(cars["wt"], cars["hp"], cars["mpg"], color="C0", depthshade=False)
    ax.set(xlabel=TITLES["wt"], ylabel=TITLES["hp"], zlabel=TITLES["mpg"])
    ax.set(xticks=[2, 3, 4, 5], yticks=[100, 200, 300], zticks=[10, 20, 30])
    ax.view_init(elev=18, azim=-55)
    ax.set_box_aspect(None, zoom=0.88)

    return {
        "cars": cars[["model", "wt", "hp", "mpg", "fitted"]].to_dict("records"),
        "plane": {"wt": wt, "hp": hp, "mpg": plane.round(3)},
        "slopes": {"wt": per_wt, "hp": per_hp},
        "titles": TITLES,
    }
