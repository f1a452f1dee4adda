#!/bin/sh
# Renders a scene as a Slurm job array, one shard a task. Its arguments are those of render:
#
#     sbatch --array=0-15 --cpus-per-task=8 scripts/slurm.sh trailer.yaml -o frames
#
# The scene and the folder must be on storage that all nodes share. RENDER names the program, if it is
# not on PATH. Submit it again to draw whatever is still missing.
#
#SBATCH --job-name=splitframe
#SBATCH --array=0-7
#SBATCH --requeue
#SBATCH --output=splitframe-%A-%a.log
set -eu

first=${SLURM_ARRAY_TASK_MIN:?submit this script with sbatch}
if [ $((SLURM_ARRAY_TASK_MAX - first + 1)) -ne "$SLURM_ARRAY_TASK_COUNT" ]; then
	echo "slurm.sh: the array must be a plain range, such as --array=0-15" >&2
	exit 2
fi

exec "${RENDER:-render}" --resume --workers "${SLURM_CPUS_ON_NODE:-1}" \
	--shard "$((SLURM_ARRAY_TASK_ID - first))/$SLURM_ARRAY_TASK_COUNT" "$@"
