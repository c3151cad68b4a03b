# %% [markdown]
# # Uphill paths through a fitness landscape
# `gb1.csv` has the fitness of 149,361 variants of protein G, by Wu et al. (eLife 5:e16965, 2016),
# in the columns `sequences` and `fitness`. Run this beside it, whole or cell by cell.

# %%
import matplotlib.pyplot as plt
import pandas as pd
from wordladder import Client, Options

table = pd.read_csv("gb1.csv", dtype={"sequences": str})
fitness = table.set_index("sequences")["fitness"]
wild_type, peak = "VDGV", fitness.idxmax()

client = Client.local()
uphill: Options = {"word_list": fitness, "uphill": True, "spelling": True}

# %% [markdown]
# A direct path makes each mutation once. An indirect one gains a mutation and later loses it.
# If no direct path climbs, the shortest uphill path is already an indirect one.

# %%
direct = sum(a != b for a, b in zip(wild_type, peak, strict=True)) + 1
counts = pd.Series(
    {
        extra: client.count(wild_type, peak, length=direct + extra, **uphill).count
        for extra in range(6)
    }
)
print(counts.rename_axis("extra steps").to_string())

# %% [markdown]
# The paths come back in the table's own spelling, so their fitness is one look-up away.

# %%
figure, (paths_plot, counts_plot) = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
for extra, colour in [(1, "silver"), (0, "teal")]:
    paths = client.all_ladders(wild_type, peak, length=direct + extra, **uphill).to_pandas()
    paths_plot.plot(paths.map(fitness.get).to_numpy().T, color=colour)
paths_plot.set(title="Direct paths, and those of one step more", xlabel="Step", ylabel="Fitness")
counts_plot.bar(counts.index, counts, color="teal", log=True)
counts_plot.set(title="Uphill paths", xlabel="Extra steps")
figure.savefig("uphill-paths.png")
client.close()
