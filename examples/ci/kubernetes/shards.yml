# A whole run as an Indexed Job of eight shards. Set the three values marked "yours", then:
#
#   kubectl apply -f shards.yml && kubectl wait --for=condition=complete --timeout=4h job/allele-shards
#   kubectl apply -f merge.yml
apiVersion: batch/v1
kind: Job
metadata:
  name: allele-shards
spec:
  completionMode: Indexed
  completions: 8
  parallelism: 8
  backoffLimit: 4
  activeDeadlineSeconds: 14400
  template:
    spec:
      restartPolicy: Never
      # Mutated code has no business with the cluster.
      automountServiceAccountToken: false
      containers:
        - name: shard
          # Yours: the .NET SDK, allele on the PATH, and a copy of the repository.
          image: example.com/shop-with-allele:1
          # Yours: where `dotnet test` runs.
          workingDir: /repository/tests
          env:
            # The same as `completions`.
            - name: SHARDS
              value: "8"
            - name: CORES
              valueFrom:
                resourceFieldRef:
                  resource: limits.cpu
          command:
            - sh
            - -c
            # Kubernetes counts from 0, and allele from 1. It also turns $$ into $.
            - |
              index=$$((JOB_COMPLETION_INDEX + 1))
              exec allele run --shard "$index/$SHARDS" --concurrency "$CORES" --reporter json --output "/results/shard-$index"
          resources:
            limits:
              cpu: "4"
              memory: 8Gi
          volumeMounts:
            - name: results
              mountPath: /results
      volumes:
        - name: results
          persistentVolumeClaim:
            # Yours: a volume that many pods can write at once (ReadWriteMany).
            claimName: allele-results
