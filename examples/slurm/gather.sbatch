#!/usr/bin/env bash
#SBATCH --job-name=letterstrings-gather
#SBATCH --cpus-per-task=1
#SBATCH --time=00:15:00
#SBATCH --kill-on-invalid-dep=yes
#SBATCH --output=logs/gather.log
set -euo pipefail

# By name, since a wildcard would also take the manifests of an earlier run with more shards.
mapfile -t manifests < <(seq -f 'out/shard-%.0f.json' "$1")
exec letterstrings gather "${manifests[@]}" --jobs "$SLURM_CPUS_PER_TASK" \
  --manifest out/manifest.json --sheet out/sheet.png --gallery out/index.html
