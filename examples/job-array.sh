#!/usr/bin/env bash
# One shard of a study for each task of a Slurm job array, which must count from 1.
#   sbatch --array=1-20 job-array.sh study.yaml
#   virga merge results/study-shard-*-of-20 --out results/study
#SBATCH --job-name=virga
#SBATCH --cpus-per-task=4
#SBATCH --time=02:00:00
#SBATCH --requeue
set -euo pipefail
exec virga run "$@" --shard "$SLURM_ARRAY_TASK_ID/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}"
