#!/usr/bin/env bash
#SBATCH --job-name=letterstrings
#SBATCH --cpus-per-task=1
#SBATCH --time=01:00:00
#SBATCH --requeue
#SBATCH --output=logs/shard-%a.log
set -euo pipefail

# The count is an argument, since SLURM_ARRAY_TASK_COUNT shrinks when only some tasks are run again.
shards=$1
shift
# With --resume, a task that was preempted or ran out of time keeps the clips that it finished.
exec letterstrings batch "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --resume \
  --jobs "$SLURM_CPUS_PER_TASK" --manifest 'out/shard-{shard}.json'
