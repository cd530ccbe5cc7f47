# Joins the reports that shards.yml has left on the volume, into its folder `reports`. The values marked "yours" are
# the same as there.
apiVersion: batch/v1
kind: Job
metadata:
  name: allele-merge
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      containers:
        - name: merge
          image: example.com/shop-with-allele:1 # yours
          workingDir: /repository/tests # yours
          command:
            - sh
            - -c
            - exec allele merge /results/shard-*/reports/*.json --reporter json --reporter html --output /results
          volumeMounts:
            - name: results
              mountPath: /results
      volumes:
        - name: results
          persistentVolumeClaim:
            claimName: allele-results # yours
